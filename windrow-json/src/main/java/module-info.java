/** JSON lines. */
module dev.windrow.json {
    requires transitive dev.windrow;
    requires tools.jackson.core;

    exports dev.windrow.json;
}
