// One WebSocket, which is given up when it stops answering.

/**
 * @typedef {object} SocketOptions
 * @property {new (url: string) => unknown} WebSocket
 * @property {number} timeoutMs
 * @property {(frame: any) => void} receive If it throws, the socket is dropped.
 * @property {() => Promise<boolean>} isBehind Asks by another way whether something should have come.
 */

export class Socket {
  /** @type {Promise<unknown>} Resolves when the socket is gone, to the cause if it is known. */
  ended;
  /** @type {(cause: unknown) => void} */
  #resolve = () => {};
  /** @type {(WebSocket & { terminate?: () => void }) | null} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #answerTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #quietTimer;
  #options;

  /**
   * The greeting is the first answer that is waited for.
   * @param {string} url
   * @param {SocketOptions} options
   */
  constructor(url, options) {
    this.#options = options;
    this.ended = new Promise((resolve) => (this.#resolve = resolve));
    const socket = (this.#socket = /** @type {WebSocket} */ (new options.WebSocket(url)));
    socket.onerror = () => this.drop("The WebSocket failed.");
    socket.onclose = ({ code, reason }) => this.drop(`The WebSocket closed with ${code}. ${reason}`);
    socket.onmessage = ({ data }) => {
      if (!this.#socket) return;
      this.#watchQuiet();
      try {
        options.receive(JSON.parse(data));
      } catch (error) {
        this.drop(error);
      }
    };
    this.#awaitAnswer();
  }

  /** @param {string} frame */
  ask(frame) {
    if (!this.#socket) return;
    this.#awaitAnswer();
    this.#socket.send(frame);
  }

  answered() {
    clearTimeout(this.#answerTimer);
  }

  close() {
    this.#release()?.close();
  }

  /**
   * Closes without waiting for the other side, where the platform can.
   * @param {unknown} [cause]
   */
  drop(cause) {
    const socket = this.#release(cause);
    if (socket?.terminate) socket.terminate();
    else socket?.close();
  }

  /** @param {unknown} [cause] */
  #release(cause) {
    const socket = this.#socket;
    this.#socket = null;
    clearTimeout(this.#answerTimer);
    clearTimeout(this.#quietTimer);
    this.#quietTimer = undefined;
    this.#resolve(cause);
    return socket;
  }

  #awaitAnswer() {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = setTimeout(() => this.drop("The WebSocket did not answer."), this.#options.timeoutMs);
  }

  /** A browser hides pings, so it cannot tell a quiet game from a dead connection without asking. */
  #watchQuiet() {
    const { timeoutMs, isBehind } = this.#options;
    clearTimeout(this.#quietTimer);
    const timer = setTimeout(async () => {
      const isSuspect = await isBehind();
      if (this.#quietTimer !== timer) return;
      // What is missing may be on its way.
      if (isSuspect) this.#quietTimer = setTimeout(() => this.drop("The WebSocket fell silent."), timeoutMs / 2);
      else this.#watchQuiet();
    }, 2 * timeoutMs);
    this.#quietTimer = timer;
  }
}
