// aimock with one fixture that matches everything, which is the least work that it can be given.
import { LLMock } from "@copilotkit/aimock";

const mock = new LLMock({ port: 0, host: "127.0.0.1", logLevel: "silent" });
mock.on({}, { content: "This is a fixed reply, about as long as a short answer would be." });
console.log(`${await mock.start()}/`);
