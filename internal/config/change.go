package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Change is one setting with the value that it should get.
type Change struct {
	key string
	// value is written as TOML.
	value string
}

// To makes the change that gives a key such as "model.name" a value.
func To[V Value](key string, value V) Change { return Change{key: key, value: literal(value)} }

// ChangeError is why one setting can't be changed. Cause completes a sentence that starts with the setting.
type ChangeError struct {
	Key   string
	Cause error
}

func (e *ChangeError) Error() string { return e.Key + " " + e.Cause.Error() }

// Check returns a *ChangeError if the setting doesn't take the value.
func (c Change) Check() error { return c.applyTo(new(draft)) }

func (c Change) applyTo(d *draft) error {
	keys := d.keys()
	i := slices.IndexFunc(keys, func(k key) bool { return k.name == c.key })
	if i < 0 {
		return &ChangeError{c.key, errors.New("is not a setting")}
	}
	if err := keys[i].set(input{raw: c.value, origin: c.key}); err != nil {
		return &ChangeError{c.key, err}
	}
	return nil
}

// OverridingVariable names the environment variable that overrides a key, or is empty if none does.
func (l *Live) OverridingVariable(key string) string {
	return overridingVariable(l.newLoader().environ, key)
}

func overridingVariable(environ []string, key string) string {
	if _, isSet := lookupEnv(environ, variableFor(key)); isSet {
		return variableFor(key)
	}
	for _, v := range observerVariables() {
		if raw, _ := lookupEnv(environ, v.name); v.key == key && strings.TrimSpace(raw) != "" {
			return v.name
		}
	}
	return ""
}

func overridden(key string) error {
	cause := fmt.Errorf("is set by the variable %s, which overrides the file; unset that first", variableFor(key))
	return &ChangeError{key, cause}
}

// SaveChanges makes all the changes in one edit of the settings file, or none. An address of a server that may
// get a key is changed with SaveServer instead.
func (l *Live) SaveChanges(changes ...Change) error {
	reading := l.newLoader()
	return edit(reading.home, func(doc document) (string, error) {
		changed, err := reading.withChanges(doc, changes)
		return changed.text, err
	})
}

// withChanges returns the document with the changes made. It refuses one that a variable would undo, and leaves
// out one that asks for what its variable gives already.
func (l *loader) withChanges(doc document, changes []Change) (document, error) {
	current, err := l.readDraft(doc)
	if err != nil {
		return document{}, err
	}
	for _, change := range changes {
		wanted := *current
		if err := change.applyTo(&wanted); err != nil {
			return document{}, err
		}
		if overridingVariable(l.environ, change.key) != "" {
			if !reflect.DeepEqual(wanted, *current) {
				return document{}, overridden(change.key)
			}
			continue
		}
		doc, err = parseDocument(doc.path, doc.withSetting(change.key, change.value))
		if err != nil {
			return document{}, err
		}
	}
	return doc, nil
}
