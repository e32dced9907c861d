// The package ships no types.
declare module "jstat" {
  const jStat: { studentt: { cdf(value: number, degreesOfFreedom: number): number } };
  export default jStat;
}
