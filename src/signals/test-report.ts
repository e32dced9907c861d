export interface FailingTest {
  name: string;
}
