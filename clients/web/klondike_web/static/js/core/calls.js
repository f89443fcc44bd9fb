// What the page asks of the server beside its one socket.

import { lost, Refusal } from "../../kit/connection.js";
import { SITE_URL, SOCKET_URL } from "./site.js";
import { t } from "./words.js";

/** Over HTTP, for what involves a cookie. @param {string} path @param {object} body @returns {Promise<any>} */
export async function callServer(path, body) {
  const response = await fetch(SITE_URL + path, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Accept-Language": document.documentElement.lang },
    body: JSON.stringify(body),
    referrerPolicy: "origin", // under the page's own policy, some browsers would not name the origin
    keepalive: true,
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  if (answer?.code) throw new Refusal({ type: "error", ...answer });
  if (!response || response.status === 429 || response.status >= 500) throw lost();
  const message = t("Something on the way to the server answered HTTP {status}.", {
    status: response.status,
  });
  throw new Refusal({ type: "error", code: "not_allowed", message });
}

/**
 * Spend a secret on a token, over a socket of its own, so that a failure leaves the page as it is.
 * @param {{link_code: string} | {recovery_key: string}} secret @returns {Promise<string>}
 */
export function tokenFor(secret) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(SOCKET_URL);
    socket.onopen = () =>
      socket.send(
        JSON.stringify({ type: "hello", protocol: 1, language: document.documentElement.lang, ...secret }),
      );
    socket.onclose = () => reject(lost());
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if (reply.type === "welcome") resolve(reply.token);
      else reject(new Refusal(reply));
      socket.close();
    };
  });
}
