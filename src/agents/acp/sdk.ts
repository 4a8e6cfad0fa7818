/** The part of the ACP library that Junro uses. It is a bundle of its own, read only when such an agent starts. */
export { client, PROTOCOL_VERSION, RequestError } from '@agentclientprotocol/sdk';
