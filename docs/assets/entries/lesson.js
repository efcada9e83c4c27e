import { startLesson } from "../lesson/index.js";

startLesson();
