package structs

import (
	"reflect"
	"time"
)

// Zones holds the time zone of each column that has times outside UTC. A cell keeps only
// the instant, but a Go function can tell zones apart, as by asking for the day.
type Zones map[string]*time.Location

// ZonesOf returns the first zone other than UTC in each column of a slice that [Table] accepts.
func ZonesOf[T any](slice []T) Zones {
	zones := Zones{}
	fields, _ := columnsOf(reflect.TypeFor[[]T]())
	for _, row := range reflect.ValueOf(slice).Seq2() {
		for _, f := range fields {
			if zones[f.name] == nil {
				zones[f.name] = zoneIn(f.of(reflect.Indirect(row)))
			}
		}
	}
	return zones
}

// zoneIn returns a zone other than UTC that an addressable value holds, or nil.
func zoneIn(v reflect.Value) (zone *time.Location) {
	if isNil(v) {
		return nil
	}
	var parts []reflect.Value
	_, isText := losslessText(v)
	switch kind := v.Kind(); {
	case isText: // its text has the zone
	case classOf(v.Type()) == instant:
		if at := v.Convert(timeType).Interface().(time.Time); at.Location() != time.UTC {
			return at.Location()
		}
	case kind == reflect.Pointer || kind == reflect.Interface:
		parts = append(parts, v.Elem())
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map:
		for _, element := range v.Seq2() {
			parts = append(parts, element)
		}
	case kind == reflect.Struct:
		fields, _ := fieldsOf(v.Type())
		for _, f := range fields {
			parts = append(parts, f.of(v))
		}
	}
	for i := 0; i < len(parts) && zone == nil; i++ {
		zone = zoneIn(addressable(parts[i]))
	}
	return zone
}
