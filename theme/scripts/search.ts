// The search bundle, which loads when the dialog first opens.
import { createSearch } from "../../src/search/query.js";
import "./bridge.js";

casefile.createSearch = createSearch;
