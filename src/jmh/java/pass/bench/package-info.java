/** JMH benchmarks of the hot loops. {@code ./mvnw -Djmh=Explorer test} runs those whose names match. */
package pass.bench;
