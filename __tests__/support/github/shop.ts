/** A small project, and a change to a function that an untouched file calls. */
export const SHOP = `
  --- src/tax.ts
  export function taxOn(amount: number): number {
    return amount * 0.2;
  }
  --- src/price.ts
  import { taxOn } from "./tax";

  export function totalPrice(amount: number): number {
    return amount;
  }
  --- src/checkout.ts
  import { totalPrice } from "./price";

  export function checkout(amount: number): string {
    return "Pay " + totalPrice(amount);
  }
`;

export const priceChange = (expression = "amount + taxOn(amount)") => `
  --- src/price.ts
  import { taxOn } from "./tax";

  export function totalPrice(amount: number): number {
    return ${expression};
  }
`;

/** A change that leaves `checkout` with a dangling reference, and a config that fails on it. */
export const BREAKING_CHANGE = priceChange().replace("totalPrice", "grossPrice");
export const GATE = { ".github/diffhalo.yml": "fail-on: [dangling-reference]\ndrafts: false\n" };

/** The shop, set to comment on `priceChange`, which raises no lead. */
export const TALKATIVE_SHOP = `${SHOP}  --- .github/diffhalo.yml
  comment-on: changes
`;
