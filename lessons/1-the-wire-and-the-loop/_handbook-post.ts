export function post(path: string, q: string, key = process.env.HANDBOOK_KEY) {
  return fetch(`https://handbook.example${path}`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${key}`,
      "content-type": "application/json",
    },
    body: JSON.stringify({ q }),
  });
}
