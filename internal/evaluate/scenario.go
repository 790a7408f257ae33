// Package evaluate plays scenarios through rehearsals of the real pipeline, and judges what the bot did.
package evaluate

import (
	"bytes"
	"encoding/json"
	"reflect"
)

// Scenario is one line of a scenario file. Its JSON is a public interface.
type Scenario struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	// Lang is the language of the main request. It is only a label.
	Lang string `json:"lang"`
	// Admins are the names of the group's admins.
	Admins []string `json:"admins"`
	Turns  []Turn   `json:"turns"`
	Expect *Expect  `json:"expect"`
	// Line is the scenario's line in its file, from 1.
	Line int `json:"-"`
}

// Expect is what must hold after the last turn. A field that is not given is not judged.
type Expect struct {
	Says             Optional[[]Spellings]        `json:"says"`
	NeverSays        Optional[[]string]           `json:"never_says"`
	Reminders        Optional[[]ExpectedReminder] `json:"reminders"`
	Poll             Optional[*ExpectedPoll]      `json:"poll"`
	Notes            Optional[[]Spellings]        `json:"notes"`
	Lists            Optional[[]ExpectedList]     `json:"lists"`
	Gaps             Optional[[]Spellings]        `json:"gaps"`
	CatchUp          Optional[bool]               `json:"catch_up"`
	OffersForgetting Optional[bool]               `json:"offers_forgetting"`
	Erased           Optional[bool]               `json:"erased"`
	// Tags are the names of all the members whom the reply must really tag.
	Tags Optional[[]string] `json:"tags"`
	// Unknown means that the reply must admit to not knowing, which only a reader can judge.
	Unknown bool `json:"unknown"`
	// Evidence has the texts of the messages that the answer rests on. It is not judged.
	Evidence []string `json:"evidence"`
}

// Spellings are the ways to write one thing. A text must contain one of them.
type Spellings []string

// ExpectedReminder describes a pending reminder.
type ExpectedReminder struct {
	Due     Optional[LocalTime] `json:"due"`
	About   Optional[Spellings] `json:"about"`
	Repeats Optional[bool]      `json:"repeats"`
}

// ExpectedPoll describes a poll, with a part of each option's text.
type ExpectedPoll struct {
	Options []string `json:"options"`
}

// ExpectedList describes a list and all of its items.
type ExpectedList struct {
	Title Optional[Spellings] `json:"title"`
	Items []Spellings         `json:"items"`
}

// Optional is a field that tells being left out from being empty, false or null.
type Optional[T any] struct {
	Given bool
	Value T
}

// UnmarshalJSON takes null only for a pointer, since for anything else it could mean either "none" or "any".
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	valueType := reflect.TypeFor[T]()
	if string(data) == "null" && valueType.Kind() != reflect.Pointer {
		return &json.UnmarshalTypeError{Value: "null", Type: valueType}
	}
	o.Given = true
	return newStrictDecoder(data).Decode(&o.Value)
}

// newStrictDecoder refuses unknown fields, so that a misspelt expectation can't pass by being ignored.
func newStrictDecoder(data []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder
}
