package cli

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseRepeats makes it an error to give a flag of cmd, or of a command under
// it, two different values. pflag would keep the last and silently drop the
// first. Lists ([ListVar] and pflag's slices) may still be repeated.
func refuseRepeats(cmd *cobra.Command) {
	wrap := func(flag *pflag.Flag) {
		switch flag.Value.(type) {
		case cobra.SliceValue, *singleValue:
		default:
			flag.Value = &singleValue{Value: flag.Value}
		}
	}
	cmd.Flags().VisitAll(wrap)
	cmd.PersistentFlags().VisitAll(wrap)
	for _, sub := range cmd.Commands() {
		refuseRepeats(sub)
	}
}

// singleValue is a flag's value that can be set only once.
type singleValue struct {
	pflag.Value
	given *string
}

func (v *singleValue) Set(text string) error {
	switch {
	case v.given == nil:
		v.given = &text
		return v.Value.Set(text)
	case *v.given != text:
		return fmt.Errorf("it takes one value, and was already given as %q", *v.given)
	}
	return nil
}
