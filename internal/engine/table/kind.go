package table

// Kind is the sort of a value. A value equals only one of its own kind, unless a
// format lacks that kind: see [Column.Lacks].
type Kind uint8

// The kinds.
const (
	KindNull Kind = iota
	KindText
	KindNumber
	KindBoolean
	KindDate
	KindTime
	KindTimestamp
	KindDuration
	KindBytes
	KindList
	KindStruct
	KindMap
	kindCount
)

func (k Kind) String() string {
	return [...]string{"null", "text", "number", "boolean", "date", "time", "timestamp", "duration", "bytes", "list", "struct", "map"}[k]
}

// Kinds is a set of kinds.
type Kinds uint16

// Sets of kinds.
const (
	TemporalKinds Kinds = 1<<KindDate | 1<<KindTime | 1<<KindTimestamp | 1<<KindDuration
	NestedKinds   Kinds = 1<<KindList | 1<<KindStruct | 1<<KindMap
	// AllButText is what CSV lacks.
	AllButText Kinds = (1<<kindCount - 1) &^ (1 << KindText)
	// Spellable is what a text can spell, apart from null.
	Spellable = AllButText &^ (1 << KindNull)
	// NotInJSON is what JSON lacks, in a file or inside a cell.
	NotInJSON Kinds = TemporalKinds | 1<<KindBytes | 1<<KindMap
)

// Has reports whether the set holds the kind.
func (s Kinds) Has(kind Kind) bool { return s&(1<<kind) != 0 }

// List returns the kinds in the set, in order.
func (s Kinds) List() (kinds []Kind) {
	for kind := range kindCount {
		if s.Has(kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Form is how a value is held. Several forms can have one kind.
type Form uint8

// The forms. Each has a constructor of the same name, without "Form".
const (
	FormNull   Form = iota
	FormAbsent      // a null that was not written, as a member that a JSON object lacks
	FormBool
	FormInt
	FormFloat16
	FormFloat32
	FormFloat64
	FormDate
	FormTime
	FormUTCTime
	FormTimestamp // without a zone
	FormInstant   // with a zone
	FormDuration
	FormText
	FormDecimal // an exact number of any size
	FormNumeral // a number written without a type, as in JSON
	FormBytes
	FormList
	FormStruct
	FormMap
	formCount
)

var forms = [formCount]struct {
	name string
	kind Kind
}{
	{"null", KindNull}, {"absent", KindNull}, {"boolean", KindBoolean},
	{"int64", KindNumber}, {"float16", KindNumber}, {"float32", KindNumber}, {"float64", KindNumber},
	{"date", KindDate}, {"time", KindTime}, {"timetz", KindTime}, {"timestamp", KindTimestamp}, {"timestamptz", KindTimestamp},
	{"duration", KindDuration}, {"text", KindText}, {"decimal", KindNumber}, {"number", KindNumber}, {"bytes", KindBytes},
	{"list", KindList}, {"struct", KindStruct}, {"map", KindMap},
}

// Kind returns the kind of the values that have this form.
func (f Form) Kind() Kind { return forms[f].kind }

// String returns the form's name, which is also a [Column.Type].
func (f Form) String() string { return forms[f].name }

// Forms is a set of forms. Write one as 1<<FormInt | 1<<FormText.
type Forms uint32

// Has reports whether the set holds the form.
func (s Forms) Has(form Form) bool { return s&(1<<form) != 0 }

// List returns the forms in the set, in order.
func (s Forms) List() (list []Form) {
	for form := range formCount {
		if s.Has(form) {
			list = append(list, form)
		}
	}
	return list
}

// Kinds returns the kinds of the forms in the set.
func (s Forms) Kinds() (kinds Kinds) {
	for _, form := range s.List() {
		kinds |= 1 << form.Kind()
	}
	return kinds
}
