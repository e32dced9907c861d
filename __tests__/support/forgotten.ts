/** Two jobs that share a test of a date, and a fix that reaches one of them. */
const job = (name, test) => `import { notify } from "./notify";

export function ${name}(invoices: Invoice[], today: Date) {
  for (const invoice of invoices) {
    const graceEnd = addDays(invoice.dueDate, invoice.graceDays);
    if (${test}) {
      notify(invoice.customerEmail, "${name}");
    }
  }
}
`;
const [OLD, FIXED] = ["graceEnd.getTime() < today.getTime()", "startOfDay(graceEnd) <= startOfDay(today)"];

export const JOBS = {
  "jobs/notify.ts": "export function notify(address: string, subject: string) {}\n",
  "jobs/bill.ts": job("bill", OLD),
  "jobs/dun.ts": job("dun", OLD),
  "jobs/remind.ts": job("remind", OLD),
};
export const HALF_FIX = { "jobs/bill.ts": job("bill", FIXED), "jobs/dun.ts": job("dun", FIXED) };
export const REST_OF_FIX = { "jobs/remind.ts": job("remind", FIXED) };
