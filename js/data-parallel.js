// Splits a large batch or grid between workers. The page and the npm package share it.
// What a round is, and why the bits never change, is told in src/train/parallel.

/** @import { Lab, WorkerTuner } from "../pkg/full/spiral_lab.js" */
/** @typedef {Pick<Lab, Extract<keyof Lab, `split_${string}`>>} Run a `Trainer`, or the page's `Lab` */
/** @typedef {Uint8Array<ArrayBuffer> | null} Message `null` asks a helper whether it is ready */
/** @typedef {Message | { grid: Uint8Array }} Request */
/**
 * Starts a worker that answers requests.
 * @typedef {(onReply: (reply: Message) => void, onFailure: () => void) => Port} StartHelper
 * @typedef {{ post(request: Request): void, stop(): void }} Port
 */

/** Past this, merging the gradients takes longer than more workers save. */
const MOST_WORKERS = 8;
/** A late share is done again here after this long, or three times as long as the own share took. */
const WAIT_MS = 30;
const FORCED_WAIT_MS = 3000;
/** A grid waits this long for helpers that are starting. */
const START_MS = 200;
/** A helper that has been silent for this long is taken for dead. */
const GIVE_UP_MS = 10_000;
/** If helpers keep dying, training goes on without. */
const MOST_LOSSES = 20;
/** The gradients of the largest network fit; a large grid is not kept. */
const MOST_SPARE_BYTES = 2 ** 25;

class HelperLink {
  /** When it was asked what it has yet to answer. @type {number | undefined} */
  askedAt;
  /** Its last reply, whose buffer carries the next request. @type {Uint8Array | undefined} */
  spare;
  /** The answer to its last request. @type {Promise<Message>} */
  reply = Promise.resolve(null);
  hasFailed = false;
  /** @type {(reply: Message) => void} */
  #deliver = () => {};

  /** @param {StartHelper} startHelper */
  constructor(startHelper) {
    /** @param {Message} reply */
    const answer = (reply) => {
      this.askedAt = undefined;
      this.spare = reply && reply.length < MOST_SPARE_BYTES ? reply : undefined;
      this.#deliver(reply);
    };
    this.port = startHelper(answer, () => {
      this.hasFailed = true;
      answer(null);
    });
  }

  get isLost() {
    return this.hasFailed || performance.now() - (this.askedAt ?? Infinity) > GIVE_UP_MS;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Message>}
   */
  ask(request) {
    this.askedAt = performance.now();
    this.spare = undefined;
    this.port.post(request);
    this.reply = new Promise((resolve) => {
      this.#deliver = resolve;
    });
    return this.reply;
  }
}

export class DataParallel {
  /** @type {HelperLink[]} */
  #helpers = [];
  #losses = 0;
  #asideMs = 0;
  #startHelper;
  #tuner;
  #size;
  #isForced;

  /**
   * @param {StartHelper} startHelper
   * @param {WorkerTuner} tuner
   * @param {{ cores: number, workers?: number | null }} options `workers`, the caller included, are
   *   always used. Otherwise up to `cores` are, where that proves faster.
   */
  constructor(startHelper, tuner, { cores, workers }) {
    this.#startHelper = startHelper;
    this.#tuner = tuner;
    this.#isForced = Boolean(workers);
    this.#size = workers || Math.min(cores, MOST_WORKERS);
  }

  /**
   * Whether `run` is worth training in rounds.
   * @param {Run} run
   */
  suits(run) {
    return this.#size > 1 && (this.#isForced || run.split_useful_workers() > 1);
  }

  /**
   * Does some milliseconds' worth of a step. Only one round may be under way at a time.
   * @param {Run} run may be edited meanwhile: the shares under way are then left out
   * @param {() => boolean} isWanted is asked after every wait. Once it says no, `run` is left alone.
   * @returns {Promise<boolean | undefined>} whether the step was made; `undefined` if there can be none
   */
  async round(run, isWanted = () => true) {
    const helpers = this.#startHelpers(this.#isForced ? this.#size : run.split_useful_workers());
    const idle = helpers.filter((helper) => helper.askedAt === undefined);
    const workers = this.#isForced ? 1 + idle.length : run.split_workers(this.#tuner, 1 + idle.length);
    const started = this.#clock();
    const [first, ...ends] = run.split_shares(workers);
    if (ends.length === 0) return undefined;
    const replies = idle.slice(0, ends.length - 1).map((helper, index) => {
      return helper.ask(
        /** @type {Message} */ (run.split_request(ends[index], ends[index + 1], helper.spare)),
      );
    });
    let isMade = run.split_work_until(ends[0]);

    const longestWait = this.#longestWait(this.#clock() - started);
    let merged = 0;
    for (const pending of replies) {
      const reply = await within(longestWait, pending);
      if (!isWanted()) return false;
      if (!reply) break;
      isMade = run.split_merge(reply);
      merged++;
    }
    if (!this.#isForced) this.#tuner.record(ends[merged] - first, this.#clock() - started);
    return isMade;
  }

  /**
   * The answers to the shares of a grid, in order. A share that is late is done here.
   * @param {(workers: number) => Uint8Array[]} divide gives no requests for a grid that is too small
   * @param {(request: Uint8Array) => Uint8Array} answerHere
   */
  async grid(divide, answerHere) {
    const requests = divide(this.#size);
    if (requests.length === 0) return [];
    const helpers = this.#startHelpers(requests.length);
    await Promise.all(helpers.map((helper) => within(START_MS, helper.reply)));
    const idle = helpers.filter((helper) => helper.askedAt === undefined);
    const replies = requests.slice(1).map((grid, index) => idle[index]?.ask({ grid }));
    const started = performance.now();
    const answers = [answerHere(requests[0])];
    const longestWait = this.#longestWait(performance.now() - started);
    for (const [index, pending] of replies.entries()) {
      const reply = pending && (await within(longestWait, pending));
      answers.push(reply ?? answerHere(requests[index + 1]));
    }
    return answers;
  }

  /** @param {number} ownMs how long the own share took */
  #longestWait(ownMs) {
    return Math.max(3 * ownMs, this.#isForced ? FORCED_WAIT_MS : WAIT_MS);
  }

  /**
   * Does other work off the clock. It gets in while helpers are awaited, and would make them look slow.
   * @template T
   * @param {() => T} work
   */
  aside(work) {
    const started = performance.now();
    const result = work();
    this.#asideMs += performance.now() - started;
    return result;
  }

  #clock() {
    return performance.now() - this.#asideMs;
  }

  /** Ends the helpers. Another round starts new ones. */
  close() {
    for (const helper of this.#helpers.splice(0)) helper.port.stop();
  }

  /**
   * Replaces lost helpers, starts those that are missing, and gives them all.
   * @param {number} workers how many would be of use, the caller included
   */
  #startHelpers(workers) {
    for (const lost of this.#helpers.filter((helper) => helper.isLost)) {
      lost.port.stop();
      this.#helpers.splice(this.#helpers.indexOf(lost), 1);
      this.#losses++;
    }
    const wanted = Math.min(this.#size, workers);
    while (this.#helpers.length < wanted - 1 && this.#losses < MOST_LOSSES) {
      try {
        const helper = new HelperLink(this.#startHelper);
        if (!this.#isForced) void helper.ask(null);
        this.#helpers.push(helper);
      } catch {
        // A page may be forbidden to start workers. Training alone gives the same result.
        this.#losses = MOST_LOSSES;
      }
    }
    return this.#helpers;
  }
}

/**
 * @param {number} milliseconds
 * @param {Promise<Message>} reply
 * @returns {Promise<Message>} `null` if it is late
 */
function within(milliseconds, reply) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, null);
    void reply.then(resolve).then(() => clearTimeout(timer));
  });
}

/**
 * @param {() => Worker} start
 * @returns {StartHelper}
 */
export const webWorkerStarter = (start) => (onReply, onFailure) => {
  const worker = start();
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = (event) => {
    // Unhandled, it would count as a failure of whoever started the helper.
    event.preventDefault();
    onFailure();
  };
  return {
    post: (request) => worker.postMessage(request, buffersOf(request)),
    stop: () => worker.terminate(),
  };
};

/**
 * A grid's request is copied, since it may have to be answered here after all.
 * @param {Request} message
 */
export const buffersOf = (message) => (message instanceof Uint8Array ? [message.buffer] : []);

/**
 * The helper's side.
 * @param {{ onmessage: unknown, postMessage(reply: Message, transfer: ArrayBuffer[]): void }} port
 * @param {Promise<{ answer(request: Uint8Array): Uint8Array }>} loading
 * @param {(request: Uint8Array) => Uint8Array} [answerGrid] the page's helpers make no grids
 */
export function answerRequests(port, loading, answerGrid) {
  port.onmessage = async (/** @type {{ data: Request }} */ { data }) => {
    const helper = await loading;
    const answer = data instanceof Uint8Array ? helper.answer(data) : data && answerGrid?.(data.grid);
    const reply = /** @type {Message} */ (answer);
    port.postMessage(reply, buffersOf(reply));
  };
}
