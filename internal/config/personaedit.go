package config

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// PersonaFile is the file that holds a group's persona.
type PersonaFile struct {
	Path string
	// Text is the built-in persona if the file is missing or empty.
	Text string
	// Version changes when the text does, and when the group is given another file.
	Version string
	// SharedWith names the other listed groups that use the file.
	SharedWith []string

	crlf bool
}

// ReadPersona reads a group's persona file. A group that isn't listed gets the one for all groups.
func (l *Live) ReadPersona(group Group) (PersonaFile, error) {
	reading := l.newLoader()
	path, sharedWith, err := reading.findPersona(group)
	if err != nil {
		return PersonaFile{}, err
	}
	current := takeSnapshot(path, maxPersonaBytes)
	if current.unreadable() {
		return PersonaFile{}, fmt.Errorf("read %s: %w", path, current.err)
	}
	hash := sha256.Sum256([]byte(path + "\x00" + current.text))
	persona := PersonaFile{
		Path: path, Text: current.text, Version: hex.EncodeToString(hash[:]), SharedWith: sharedWith,
		crlf: current.crlf,
	}
	if current.blank() {
		persona.Text = PresetAssistant.persona()
	}
	return persona, nil
}

// findPersona gives the path of a group's persona, and the names of the other groups that use it.
func (l *loader) findPersona(group Group) (path string, sharedWith []string, err error) {
	doc, err := l.document()
	if err != nil {
		return "", nil, err
	}
	settings, err := l.resolve(doc)
	if err != nil {
		return "", nil, err
	}
	paths, err := l.personaPaths(doc)
	if err != nil {
		return "", nil, err
	}
	// A group that has no entry in the file gets the last path.
	pathOf := func(i int) string { return paths[min(i, len(paths)-1)] }
	path = paths[len(paths)-1]
	if i := slices.IndexFunc(settings.Groups, group.isSame); i >= 0 {
		path = pathOf(i)
	}
	for i, listed := range settings.Groups {
		if !listed.isSame(group) && pathOf(i) == path {
			sharedWith = append(sharedWith, listed.Name)
		}
	}
	return path, sharedWith, nil
}

// personaPaths lists the persona file of each [[groups]] entry, and last the one for all groups.
func (l *loader) personaPaths(doc document) ([]string, error) {
	d, err := l.readDraft(doc)
	if err != nil {
		return nil, err
	}
	forAll := cmp.Or(d.bot.persona.path, personaFile)
	var paths []string
	for _, t := range doc.groups() {
		var g groupDraft
		if err := applyTable(doc, t, prefixKeys(groupsSection, g.keys())); err != nil {
			return nil, err
		}
		paths = append(paths, cmp.Or(g.bot.persona.path, forAll))
	}
	paths = append(paths, forAll)
	for i := range paths {
		if paths[i], err = l.home.resolve(paths[i], l.environ); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// SavePersona replaces the text of a group's persona file, if the file still has the version that was edited.
// Otherwise it gives ErrChangedMeanwhile. The file keeps its kind of line endings.
func (l *Live) SavePersona(group Group, version, typed string) error {
	if !utf8.ValidString(typed) || strings.Contains(typed, "\x00") {
		return errors.New("the persona must be plain text")
	}
	// A running bot takes an empty file for one that an editor has only half saved.
	if strings.TrimSpace(typed) == "" {
		return errors.New("the persona can't be empty")
	}
	text := strings.TrimRight(asFormText(typed), "\n") + "\n"
	return withEditLock(l.newLoader().home, func() error {
		current, err := l.ReadPersona(group)
		if err != nil {
			return err
		}
		if current.Text == text {
			return nil
		}
		if current.Version != version {
			return ErrChangedMeanwhile
		}
		if current.crlf {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		if len(text) > maxPersonaBytes {
			return fmt.Errorf("the persona is %w", tooLarge(maxPersonaBytes))
		}
		return writeAtomically(current.Path, text)
	})
}
