#!/usr/bin/env node
import { launch } from "./command.js";

void launch("docs");
