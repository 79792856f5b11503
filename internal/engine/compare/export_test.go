package compare

// SetSizes shrinks the amounts in which a comparison works.
func (o *Options) SetSizes(chunk, memory, group int, hashMask uint64) {
	o.sizes = sizes{chunk, memory, group, hashMask}
}
