/** Long-run averages of chains and MDPs, with both bounds proved. */
package pass.longrun;
