/** Three steps in a queue, on lines 2 to 4, 5 to 8 and 9 to 12. */
export const PLAN = `# Shop
## Step 1: Build the cart
- Add the cart model
- Add the cart page
## Step 2: Build checkout
Depends on: Step 1
- Add the checkout form
- Add the checkout endpoint
## Step 3: Build receipts
Depends on: Step 2
- Add the receipt template
- Add the receipt mailer
`;
