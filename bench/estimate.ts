import jStat from "jstat";
import { groupBy, sum } from "../src/collections.ts";

export interface Estimate {
  mean: number;
  error: number;
  /** 95%, by Student's t. */
  interval: [low: number, high: number];
  /** That the true mean is 0, two-sided. */
  p: number;
}

/** A mean with its standard error. Cases of one project resemble each other, so each project counts as one draw. */
export function estimate<Row extends { repo: string }>(rows: Row[], figure: (row: Row) => number): Estimate {
  const mean = sum(rows, figure) / rows.length;
  const projects = [...groupBy(rows, ({ repo }) => repo).values()];
  const squares = sum(projects, (own) => sum(own, (row) => figure(row) - mean) ** 2);
  const freedom = projects.length - 1;
  const error = Math.sqrt((squares * projects.length) / freedom) / rows.length;
  const reach = error * jStat.studentt.inv(0.975, freedom);
  const p = mean === 0 ? 1 : 2 * jStat.studentt.cdf(-Math.abs(mean) / Math.max(error, 1e-9), freedom);
  return { mean, error, interval: [mean - reach, mean + reach], p };
}

export function withError({ mean, error }: Estimate, digits = 2): string {
  return `${mean.toFixed(digits)} ± ${error.toFixed(digits)}`;
}
