package dev.windrow.benchmarks.spark;

record ProductMinute(String product, long minute) {}
