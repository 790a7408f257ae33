package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Load reads the settings, the environment's overrides and the files that they name.
// Without a settings file it gives the defaults.
func Load(home Home, environ []string) (*Settings, error) {
	return (&loader{home: home, environ: environ}).load()
}

// loader does one reading of the settings.
type loader struct {
	home    Home
	environ []string
	// filled are the paths that had content at the last good reading.
	filled []string
	// files are all that this reading looked for, found or not.
	files []snapshot
}

func (l *loader) load() (*Settings, error) {
	path := l.home.Settings()
	text, err := l.read(path, maxSettingsBytes, true)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", path, err)
	}
	doc, err := parseDocument(path, text)
	if err != nil {
		return nil, err
	}
	return l.resolve(doc)
}

func (l *loader) read(path string, limit int64, optional bool) (string, error) {
	i := slices.IndexFunc(l.files, func(s snapshot) bool { return s.path == path && s.limit == limit })
	if i < 0 {
		i, l.files = len(l.files), append(l.files, takeSnapshot(path, limit))
	}
	s := l.files[i]
	switch {
	case s.err != nil && !s.missing():
		return "", s.err
	case s.blank() && slices.Contains(l.filled, path):
		// Editors empty or remove a file for a moment while they save it.
		return "", errors.New("the file is now empty or gone; put it back, or restart to go on without it")
	case s.missing() && !optional:
		return "", errors.New("there is no such file; create it or correct the path")
	}
	return s.text, nil
}

func (l *loader) resolve(doc document) (*Settings, error) {
	d := defaults()
	if err := applyFile(doc, d.keys()); err != nil {
		return nil, err
	}
	if err := d.applyObserverVariables(l.environ); err != nil {
		return nil, err
	}
	if err := applyEnvironment(l.environ, d.keys()); err != nil {
		return nil, err
	}
	if err := d.Model.checkEffort(); err != nil {
		return nil, err
	}
	settings := d.Settings
	settings.Bot, settings.Location = d.bot.named(), d.bot.Location
	var err error
	if settings.Bot.Persona, err = l.persona(d.bot.persona); err != nil {
		return nil, err
	}
	if settings.Model.APIKey, err = l.apiKey(d.keyFile, d.Model.Backend); err != nil {
		return nil, err
	}
	if settings.Embeddings.APIKey, err = l.apiKey(d.embeddingsKeyFile, BackendNone); err != nil {
		return nil, err
	}
	if settings.Speech, err = l.speech(&d); err != nil {
		return nil, err
	}
	if settings.Groups, err = l.groups(doc, settings.Bot); err != nil {
		return nil, err
	}
	if settings.Phone.ScreenLock, err = l.home.resolve(settings.Phone.ScreenLock, l.environ); err != nil {
		return nil, fmt.Errorf("phone.screen_lock: %w; give the full path", err)
	}
	if err := settings.listFromVariable(l.environ); err != nil {
		return nil, err
	}
	return &settings, settings.requireCallers()
}

func (l *loader) groups(doc document, bot Bot) ([]Group, error) {
	var groups []Group
	tables := doc.groups()
	if len(tables) > maxGroups {
		return nil, fmt.Errorf("%s: more than %d groups are listed; remove some", doc.where(tables[maxGroups].header), maxGroups)
	}
	for _, t := range tables {
		group, err := l.group(doc, t, bot)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(groups, group.clashes); i >= 0 {
			return nil, fmt.Errorf("%s: group %s has the same name or id as the one on line %d; rename or remove one",
				doc.where(t.header), quote(group.Name), doc.line(tables[i].header))
		}
		groups = append(groups, group)
	}
	return groups, nil
}

func (l *loader) group(doc document, t table, bot Bot) (_ Group, err error) {
	g := groupDraft{bot: botDraft{Bot: bot}}
	if err := applyTable(doc, t, within(groupsSection, g.keys())); err != nil {
		return Group{}, err
	}
	if g.Name = nameOrAddress(g.Name, g.Address); g.Name == "" {
		return Group{}, fmt.Errorf(`%s: the group has no name and no id; add a line such as name = "Book club"`, doc.where(t.header))
	}
	g.Bot = g.bot.named()
	if g.bot.persona.path != "" {
		g.Bot.Persona, err = l.persona(g.bot.persona)
	}
	return g.Group, err
}

func (l *loader) persona(ref reference) (string, error) {
	origin := cmp.Or(ref.origin, "bot.persona")
	path, err := l.home.resolve(cmp.Or(ref.path, personaFile), l.environ)
	if err != nil {
		return "", fmt.Errorf("%s: %w; give the full path", origin, err)
	}
	text, err := l.read(path, maxPersonaBytes, path == l.home.Persona())
	if err != nil {
		return "", fmt.Errorf("%s: read %s: %w", origin, path, err)
	}
	return cmp.Or(strings.TrimSpace(text), strings.TrimSpace(PresetAssistant.persona())), nil
}

// apiKey keeps the path out of its errors, because people paste the key itself there.
func (l *loader) apiKey(ref reference, backend Backend) (string, error) {
	if ref.path == "" {
		return strings.TrimSpace(environmentKey(l.environ, backend)), nil
	}
	path, err := l.home.resolve(ref.path, l.environ)
	if err != nil {
		return "", fmt.Errorf("%s: %w; give the full path", ref.origin, err)
	}
	text, err := l.read(path, maxKeyBytes, false)
	if err != nil {
		return "", fmt.Errorf("%s: %w", ref.origin, err)
	}
	if text = strings.TrimSpace(text); text == "" || strings.ContainsFunc(text, unicode.IsSpace) {
		return "", fmt.Errorf("%s: the file must hold the key and nothing else", ref.origin)
	}
	return text, nil
}

func environmentKey(environ []string, backend Backend) (apiKey string) {
	switch backend {
	case BackendClaudeCLI, BackendAnthropic:
		apiKey, _ = lookupEnv(environ, "ANTHROPIC_API_KEY")
	case BackendOpenAI:
		apiKey, _ = lookupEnv(environ, "OPENAI_API_KEY")
	case BackendNone:
	}
	return apiKey
}
