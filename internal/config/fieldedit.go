package config

import (
	"errors"
	"fmt"
	"slices"
)

// ErrChangedMeanwhile means that saving would overwrite an edit that the person has not seen.
var ErrChangedMeanwhile = errors.New("was changed meanwhile")

// ErrNotAllowed means that a key is not in the allow-list.
var ErrNotAllowed = errors.New("can't be changed here")

// FieldEdit is one field of a form, whether or not the person changed it.
type FieldEdit struct {
	Key string
	// Was is the Field.Text that the form showed, and Text is what it holds now.
	Was, Text string
	// Inherit removes a group's own value, whatever Text is.
	Inherit bool
}

// FieldRefusal is why one edit can't be saved. Cause completes a sentence that starts with the setting.
type FieldRefusal struct {
	Key   string
	Cause error
}

// EditFields saves the fields that were changed, for a listed group or with nil for all. If it refuses any,
// it saves none.
func (l *Live) EditFields(allowed AllowList, group *Group, edits []FieldEdit) ([]FieldRefusal, error) {
	reading := l.newLoader()
	var refusals []FieldRefusal
	err := edit(reading.home, func(doc document) (string, error) {
		scope, err := reading.findFieldScope(doc, group)
		if err != nil {
			return "", err
		}
		var changed document
		changed, refusals, err = scope.applyAll(doc, allowed, edits, reading.environ)
		return changed.text, err
	})
	return refusals, err
}

// PreviewFields gives the settings as the file has them, and as EditFields would leave them. It saves nothing.
func (l *Live) PreviewFields(allowed AllowList, group *Group, edits []FieldEdit) (before, after *Settings, err error) {
	reading := l.newLoader()
	doc, err := reading.document()
	if err != nil {
		return nil, nil, err
	}
	scope, err := reading.findFieldScope(doc, group)
	if err != nil {
		return nil, nil, err
	}
	changed, _, err := scope.applyAll(doc, allowed, edits, reading.environ)
	if err != nil {
		return nil, nil, err
	}
	after, err = reading.resolve(changed)
	return scope.settings, after, err
}

// applyAll returns the document with every edit or, if it refuses any, with none.
func (s fieldScope) applyAll(
	doc document, allowed AllowList, edits []FieldEdit, environ []string,
) (document, []FieldRefusal, error) {
	var refusals []FieldRefusal
	changed := doc
	for _, e := range edits {
		text, refused := s.apply(changed, allowed, e, environ)
		if refused != nil {
			refusals = append(refusals, FieldRefusal{e.Key, refused})
			continue
		}
		var err error
		if changed, err = parseDocument(doc.path, text); err != nil {
			return document{}, nil, err
		}
	}
	if len(refusals) > 0 {
		return doc, refusals, nil
	}
	return changed, nil, nil
}

// apply returns the document's text with one edit, or the reason to refuse the edit.
func (s fieldScope) apply(doc document, allowed AllowList, e FieldEdit, environ []string) (string, error) {
	i := slices.IndexFunc(allowed.keys, func(k fieldKey) bool { return k.name == e.Key })
	if i < 0 {
		return "", ErrNotAllowed
	}
	k := allowed.keys[i]
	was, typed, inFile := asFormText(e.Was), asFormText(e.Text), k.text(s.bot())
	if isChanged := e.Inherit || typed != was; isChanged && s.needsSetup(k, allowed.signIn) {
		return "", ErrNeedsSetup
	}
	if e.Inherit && s.group != allGroups {
		own := doc.groups()[s.group]
		if own.has(k.nameInGroup()) && inFile != was {
			return "", ErrChangedMeanwhile
		}
		return doc.withoutEntry(own, k.nameInGroup()), nil
	}
	if typed == was {
		return doc.text, nil
	}
	if variable := k.variable(environ); variable != "" && s.group == allGroups {
		return "", fmt.Errorf("is set by %s, which overrides the file", variable)
	}
	wanted, err := k.check(typed)
	if err != nil {
		return "", err
	}
	if inFile != was && inFile != wanted {
		return "", ErrChangedMeanwhile
	}
	if s.group == allGroups {
		return doc.withSetting("bot."+k.name, k.toTOML(typed)), nil
	}
	return doc.withEntry(doc.groups()[s.group], k.nameInGroup(), k.toTOML(typed)), nil
}
