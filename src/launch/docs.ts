#!/usr/bin/env node
// The entry of `docs`.
import { launch } from "./command.js";

launch("docs");
