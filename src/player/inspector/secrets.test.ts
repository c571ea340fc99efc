import { expect, test } from "vitest";
import { Secrets } from "./secrets";

function knowing(headers) {
  const secrets = new Secrets();
  secrets.learn(headers);
  return secrets;
}

test("a key that was sent in a header is hidden in every form, anywhere", () => {
  const key = 'a+b/c"d(1)234';
  const secrets = knowing({ authorization: `Bearer ${key}` });
  expect(secrets.maskHeader("authorization", `Bearer ${key}`)).toBe("Bearer ••••••••");
  expect(secrets.mask(`?k=${encodeURIComponent(key)}&x`)).toBe("?k=••••••••&x");
  expect(secrets.mask(JSON.stringify([key, key]))).toBe('["••••••••","••••••••"]');
});

test("the practice key and a vendor's key are hidden though no header held them", () => {
  const text = `practice-key sk-ant-api03-${"x".repeat(40)} task-list-for-the-whole-week`;
  expect(knowing({}).mask(text)).toBe("•••••••• •••••••• task-list-for-the-whole-week");
});

test("a short key is hidden in its header, and words like it are left alone", () => {
  const secrets = knowing({ "x-api-key": "test" });
  expect(secrets.maskHeader("x-api-key", "test")).toBe("••••••••");
  expect(secrets.mask("a test")).toBe("a test");
});

test("an unset variable stays visible, as it is the bug", () => {
  const secrets = knowing({ authorization: "Bearer undefined" });
  expect(secrets.maskHeader("authorization", "Bearer undefined")).toBe("Bearer undefined");
});
