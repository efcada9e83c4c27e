// Call functions that live in another thread. They fail only with a Fault.

import { Fault } from "./faults.js";

/** @typedef {Pick<MessagePort, "postMessage"> & { onmessage: ((event: any) => void) | null }} End */

/**
 * @param {End} end
 * @param {Record<string, (argument: any) => unknown>} functions
 */
export function serve(end, functions) {
  end.onmessage = async ({ data: { id, name, argument } }) => {
    try {
      end.postMessage({ id, value: await functions[name](argument) });
    } catch (error) {
      const { kind, detail } = Fault.from(error);
      end.postMessage({ id, fault: { kind, detail } });
    }
  };
}

/**
 * @param {End} end
 * @param {(news: any) => void} [onNews] Gets the messages that answer no call
 * @returns {(name: string, argument?: unknown, transfer?: Transferable[]) => Promise<any>}
 */
export function caller(end, onNews) {
  /** @type {Map<number, (answer: any) => void>} */
  const waiting = new Map();
  let calls = 0;
  end.onmessage = ({ data }) => {
    (waiting.get(data.id) ?? onNews)?.(data);
    waiting.delete(data.id);
  };
  return async (name, argument, transfer = []) => {
    const id = ++calls;
    end.postMessage({ id, name, argument }, transfer);
    const { value, fault } = await new Promise((resolve) => waiting.set(id, resolve));
    if (fault) throw new Fault(fault.kind, fault.detail);
    return value;
  };
}

/**
 * @template Value
 * @param {() => Promise<Value>} attempt
 * @param {(fault: any) => Promise<void>} onFault Resolves when the next attempt may be made
 * @returns {Promise<Value>}
 */
export function persevere(attempt, onFault) {
  return attempt().catch(async ({ kind, detail }) => {
    await onFault({ kind, detail });
    return persevere(attempt, onFault);
  });
}
