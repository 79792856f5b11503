// Package harness holds two implementations of the pipeline against each
// other, byte for byte and day by day.
//
// An implementation is a [Side]: [Legacy], [Optimized], an outside command
// ([Exec]), a recording ([Dir]), or one of your own.
// [Check] runs two and decides by these rules, in order:
//
//  1. If the bytes of any table differ, the verdict is [Different].
//  2. If one side fails and the other does not, it is [Different] too.
//  3. If both fail, if stored tables are lacking or cannot be read, if no race
//     was compared, or if the inputs changed meanwhile, it is [Unchecked].
//  4. Only otherwise is it [Equal].
package harness
