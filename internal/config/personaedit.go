package config

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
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
	// reachesPages means that a model which can open web pages is given this file.
	reachesPages bool
}

// NeedsSetup reports whether SavePersona would refuse this sign-in.
func (p PersonaFile) NeedsSetup(signIn SignIn) bool { return p.reachesPages && signIn != SignInSetup }

// ReadPersona reads a group's persona file. A group that isn't listed gets the one for all groups.
func (l *Live) ReadPersona(group Group) (PersonaFile, error) {
	reading := l.newLoader()
	persona, err := reading.findPersona(group)
	if err != nil {
		return PersonaFile{}, err
	}
	current := takeSnapshot(persona.Path, maxPersonaBytes)
	if current.unreadable() {
		return PersonaFile{}, fmt.Errorf("read %s: %w", persona.Path, current.err)
	}
	hash := sha256.Sum256([]byte(persona.Path + "\x00" + current.text))
	persona.Text = current.text
	persona.Version = hex.EncodeToString(hash[:])
	persona.crlf = current.crlf
	if current.blank() {
		persona.Text = PresetAssistant.persona()
	}
	return persona, nil
}

// findPersona finds a group's persona file and its other users, without reading it.
func (l *loader) findPersona(group Group) (PersonaFile, error) {
	doc, err := l.document()
	if err != nil {
		return PersonaFile{}, err
	}
	settings, err := l.resolve(doc)
	if err != nil {
		return PersonaFile{}, err
	}
	paths, err := l.personaPaths(doc)
	if err != nil {
		return PersonaFile{}, err
	}
	// A group that has no entry in the file gets the last path.
	pathOf := func(i int) string { return paths[min(i, len(paths)-1)] }
	pathForAll := paths[len(paths)-1]
	persona := PersonaFile{Path: pathForAll}
	if i := slices.IndexFunc(settings.Groups, group.isSame); i >= 0 {
		persona.Path = pathOf(i)
	}
	persona.reachesPages = isSameFile(persona.Path, pathForAll) && settings.canOpenPages(settings.Bot)
	for i, listed := range settings.Groups {
		if !isSameFile(persona.Path, pathOf(i)) {
			continue
		}
		persona.reachesPages = persona.reachesPages || settings.canOpenPages(listed.Bot)
		if !listed.isSame(group) {
			persona.SharedWith = append(persona.SharedWith, listed.Name)
		}
	}
	return persona, nil
}

// isSameFile also recognises a file behind a symbolic link.
func isSameFile(path, otherPath string) bool {
	if path == otherPath {
		return true
	}
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	otherInfo, err := os.Stat(otherPath)
	if err != nil {
		return false
	}
	return os.SameFile(info, otherInfo)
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
		if err := l.applyTable(doc, t, prefixKeys(groupsSection, g.keys())); err != nil {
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
func (l *Live) SavePersona(signIn SignIn, group Group, version, typed string) error {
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
		if current.NeedsSetup(signIn) {
			return fmt.Errorf("the persona %w", ErrNeedsSetup)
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
