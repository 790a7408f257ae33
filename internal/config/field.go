package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// AllowList is the settings that one form may read and change, and the sign-in that the form is used with.
type AllowList struct {
	keys   []fieldKey
	signIn SignIn
}

// fieldKey is a key of [bot] that the dashboard may change, and how its value looks in a form.
type fieldKey struct {
	name string
	// show gives the value as a person would type it.
	show func(Bot) string
	// toTOML turns typed text into one TOML value.
	toTOML func(typed string) string
}

func quoteTrimmed(typed string) string { return quote(strings.TrimSpace(typed)) }

func linesAsTOML(typed string) string {
	var items []string
	for line := range strings.Lines(typed) {
		if item := strings.TrimSpace(line); item != "" {
			items = append(items, item)
		}
	}
	return literal(items)
}

// numberAsTOML quotes what isn't a whole number, so that the key's own check refuses it.
func numberAsTOML(typed string) string {
	n, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil {
		return quote(typed)
	}
	return literal(n)
}

// nameInGroup is the key's name in a [[groups]] entry.
func (k fieldKey) nameInGroup() string {
	if k.name == "name" {
		return "bot_name"
	}
	return k.name
}

// text is the key's value as it comes back from a form in which no one touched it.
func (k fieldKey) text(bot Bot) string { return asFormText(k.show(bot)) }

// asFormText makes the changes that a trip through a browser's form would, and leaves "\n" for every line ending.
func asFormText(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x00", "\uFFFD").Replace(text)
}

// check gives typed text as the form would show it once it is saved, or the reason why it can't be saved.
func (k fieldKey) check(typed string) (string, error) {
	var trial groupDraft
	keys := trial.keys()
	i := slices.IndexFunc(keys, func(other key) bool { return other.name == k.nameInGroup() })
	if err := keys[i].set(input{raw: k.toTOML(typed)}); err != nil {
		// Advice on quotes is for those who edit the file.
		return "", errors.New(strings.NewReplacer(", without quotes", "", " and in quotes", "").Replace(err.Error()))
	}
	return k.text(trial.bot.withNameAndTriggers()), nil
}

// variable names the environment variable that overrides the key in [bot], if one does.
func (k fieldKey) variable(environ []string) string {
	return overridingVariable(environ, "bot."+k.name)
}

// Field is how one setting of a form stands, for all groups or in one.
type Field struct {
	// Key is the setting's name in [bot].
	Key string
	// Text is the value in force, as a person would type it. A list has one item on each line.
	Text string
	// TextForAll is the value for all groups.
	TextForAll string
	// Variable names the environment variable that sets the value for all groups, if one does.
	Variable string
	// IsOwn means that the one group overrides the value for all groups.
	IsOwn bool
	// OwnIn names every group that overrides it.
	OwnIn []string
	// NeedsSetup means that a change would be refused with ErrNeedsSetup.
	NeedsSetup bool
}

// ReadFields reads the allowed settings as the file has them now: a listed group's, or with nil those for all.
func (l *Live) ReadFields(allowed AllowList, group *Group) ([]Field, error) {
	reading := l.newLoader()
	doc, err := reading.document()
	if err != nil {
		return nil, err
	}
	scope, err := reading.findFieldScope(doc, group)
	if err != nil {
		return nil, err
	}
	var all []Field
	for _, k := range allowed.keys {
		setting := Field{
			Key: k.name, Text: k.text(scope.bot()), TextForAll: k.text(scope.settings.Bot),
			Variable: k.variable(reading.environ), NeedsSetup: scope.needsSetup(k, allowed.signIn),
		}
		for i, t := range doc.groups() {
			if t.has(k.nameInGroup()) {
				setting.OwnIn = append(setting.OwnIn, scope.settings.Groups[i].Name)
				setting.IsOwn = setting.IsOwn || i == scope.group
			}
		}
		all = append(all, setting)
	}
	return all, nil
}

// allGroups stands in for a group's index where the scope is the [bot] section.
const allGroups = -1

// fieldScope is the part of the settings that is read or changed.
type fieldScope struct {
	settings *Settings
	// group is an index of both the settings' groups and the document's, or allGroups.
	group int
}

func (s fieldScope) bot() Bot {
	if s.group == allGroups {
		return s.settings.Bot
	}
	return s.settings.Groups[s.group].Bot
}

func (l *loader) findFieldScope(doc document, group *Group) (fieldScope, error) {
	settings, err := l.resolve(doc)
	if err != nil {
		return fieldScope{}, err
	}
	if group == nil {
		return fieldScope{settings, allGroups}, nil
	}
	// A group that only a variable lists comes after those of the file.
	i := slices.IndexFunc(settings.Groups[:len(doc.groups())], group.isSame)
	if i < 0 {
		return fieldScope{}, fmt.Errorf(`group %s has no entry in the settings file; "beckon groups add" makes one`,
			quote(group.Name))
	}
	return fieldScope{settings, i}, nil
}
