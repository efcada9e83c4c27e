// Runs before anything else on a lesson's page, so that Python starts while the page is laid out.

import { PythonError } from "../runtime/faults.js";
import { Runtime } from "../runtime/runtime.js";

const runtime = new Runtime();
Object.assign(window, { bionetPython: { runtime, PythonError } });
runtime.warm(["bionet.course.page"]);
