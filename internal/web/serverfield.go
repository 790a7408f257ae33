package web

import (
	"errors"
	"strings"

	"beckon/internal/config"
)

// maxServerFormBytes has room for the longest key and address, even if every byte is escaped.
const maxServerFormBytes = 64 << 10

// serverField is a text field of a form that names a model's or a speech engine's server.
type serverField struct {
	// Setting is the key that the field changes. It is also the field's ID.
	Setting     string
	Name, Label string
	Value, Hint string
	// IsKey hides what is typed. Such a field never has a Value.
	IsKey bool
	// Variable overrides the setting, if it is not empty.
	Variable string
	Error    string
}

// newServerField completes a field with its variable, and with refused if that is about its setting.
func (s *Server) newServerField(field serverField, refused error) serverField {
	field.Variable = s.Settings.OverridingVariable(field.Setting)
	if change, ok := errors.AsType[*config.ChangeError](refused); ok && change.Key == field.Setting {
		field.Error = "This " + change.Cause.Error() + "."
	}
	return field
}

// errorOutsideFields is what to say of a failure that none of a form's fields shows, or empty.
func errorOutsideFields(failure error, fields ...serverField) string {
	if failure == nil {
		return ""
	}
	for _, field := range fields {
		if field.Error != "" {
			return ""
		}
	}
	return "Nothing was saved: " + failure.Error() + "."
}

// keyHint says what an empty key field means.
func keyHint(hasStoredKey bool, advice string) string {
	if hasStoredKey {
		return "A key is stored, and is never shown. Leave this empty to keep it. " +
			"If you change the address, the stored key is left behind."
	}
	return advice
}

// addressToShow keeps a typed address as it is, unless it may hold a secret.
func addressToShow(typed string) string {
	if strings.ContainsAny(typed, "@?#") {
		return config.ShownURL(typed)
	}
	return typed
}
