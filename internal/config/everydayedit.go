package config

import (
	"errors"
	"fmt"
	"slices"
)

// ErrChangedMeanwhile means that saving would overwrite an edit that the person has not seen.
var ErrChangedMeanwhile = errors.New("was changed meanwhile")

// ErrNotEveryday means that a key is not one of the everyday settings.
var ErrNotEveryday = errors.New("is not an everyday setting")

// EverydayEdit is one field of a form, whether or not the person changed it.
type EverydayEdit struct {
	Key string
	// Was is the Everyday.Text that the form showed, and Text is what it holds now.
	Was, Text string
	// Inherit removes a group's own value, whatever Text is.
	Inherit bool
}

// EverydayRefusal is why one edit can't be saved. Cause completes a sentence that starts with the setting.
type EverydayRefusal struct {
	Key   string
	Cause error
}

// EditEveryday saves the fields that were changed, for a listed group or with nil for all. If it refuses any,
// it saves none.
func (l *Live) EditEveryday(group *Group, edits []EverydayEdit) ([]EverydayRefusal, error) {
	reading := l.newLoader()
	var refusals []EverydayRefusal
	err := edit(reading.home, func(doc document) (string, error) {
		scope, err := reading.findEverydayScope(doc, group)
		if err != nil {
			return "", err
		}
		changed := doc
		for _, e := range edits {
			text, refused := scope.apply(changed, e, reading.environ)
			if refused != nil {
				refusals = append(refusals, EverydayRefusal{e.Key, refused})
				continue
			}
			if changed, err = parseDocument(doc.path, text); err != nil {
				return "", err
			}
		}
		if len(refusals) > 0 {
			return doc.text, nil
		}
		return changed.text, nil
	})
	return refusals, err
}

// apply returns the document's text with one edit, or the reason to refuse the edit.
func (s everydayScope) apply(doc document, e EverydayEdit, environ []string) (string, error) {
	keys := everydayKeys()
	i := slices.IndexFunc(keys, func(k everydayKey) bool { return k.name == e.Key })
	if i < 0 {
		return "", ErrNotEveryday
	}
	k := keys[i]
	was, typed, inFile := asFormText(e.Was), asFormText(e.Text), k.text(s.bot())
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
