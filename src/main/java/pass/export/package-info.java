/** Files for people and other tools. */
package pass.export;
