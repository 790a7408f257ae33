package endpoint

import (
	"bytes"
	"encoding/json"
	"net/http"
)

// ReportedError is the "error" field of a response with status 200. A gateway that has begun its response
// can't change the status any more, so it puts the status there. The zero value means that there is no error.
type ReportedError struct {
	status int
	body   []byte
}

// GenerationFailed stands for an error that a response shows only by its finish reason.
func GenerationFailed() ReportedError { return ReportedError{status: http.StatusBadGateway} }

// Exists reports whether the response holds an error.
func (e ReportedError) Exists() bool { return e.status != 0 }

// UnmarshalJSON takes an error of any shape. One that names no HTTP status counts as a failed gateway.
func (e *ReportedError) UnmarshalJSON(data []byte) error {
	// Some servers send the field with every response, and leave its values empty when all is well.
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		fields = map[string]json.RawMessage{"message": data}
	}
	for _, value := range fields {
		if !isEmpty(value) {
			*e = ReportedError{status: statusIn(fields["code"]), body: bytes.Clone(data)}
			break
		}
	}
	return nil
}

func isEmpty(value json.RawMessage) bool {
	switch string(value) {
	case `null`, `false`, `0`, `""`, `{}`, `[]`:
		return true
	}
	return false
}

// statusIn reads an error's code, which may be a number, a number in quotes or a name.
func statusIn(code json.RawMessage) int {
	var status int
	if err := json.Unmarshal(bytes.Trim(code, `"`), &status); err != nil {
		return http.StatusBadGateway
	}
	if status < 400 || status > 599 {
		return http.StatusBadGateway
	}
	return status
}

// topLevelError reads the "error" field of a response, whatever type the caller decodes the rest into.
func topLevelError(response []byte) ReportedError {
	var fields struct {
		Error ReportedError `json:"error"`
	}
	_ = json.Unmarshal(response, &fields) // A response that is not an object has no such field.
	return fields.Error
}
