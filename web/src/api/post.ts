/** Sends a GraphQL request. A refusal is JSON too, whatever its status. */
export async function post(body: object, key: string, signal?: AbortSignal) {
  const response = await fetch("/graphql", {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
    body: JSON.stringify(body),
    signal,
  });
  return response.json();
}
