package config

import (
	"fmt"
	"net"
	"slices"
	"strings"
)

const groupVariable = "WHATSAPP_GROUP_NAME"

// observerVariable is a WHATSAPP_ variable that sets a key. None of them sets a mode or the reply command,
// so none can make a silent bot send.
type observerVariable struct {
	name, key string
	// value turns the variable's text into the key's.
	value func(d *draft, raw string) string
}

func observerVariables() []observerVariable {
	same := func(_ *draft, raw string) string { return raw }
	seconds := func(_ *draft, raw string) string { return raw + "s" }
	port := func(d *draft, raw string) string {
		host, _, _ := net.SplitHostPort(d.Phone.Listen) // It was checked when it was set.
		return net.JoinHostPort(host, raw)
	}
	return []observerVariable{
		{"WHATSAPP_AGENT_ENABLED", "phone.enabled", same},
		{"WHATSAPP_AGENT_PORT", "phone.listen", port},
		{"WHATSAPP_ALLOWED_IPS", "phone.allow", same},
		{"WHATSAPP_TRIGGER_SENDER", "bot.callers", same},
		{"WHATSAPP_MAX_RESPONSES_PER_DAY", "bot.daily_cap", same},
		{"WHATSAPP_RESPONSE_COOLDOWN_S", "bot.group_cooldown", seconds},
		{"WHATSAPP_CHECKPOINT_INTERVAL_S", "bot.summary_checkpoint", seconds},
	}
}

// ObserverVariableNames lists the WHATSAPP_ variables that Beckon reads. None of them holds a secret.
func ObserverVariableNames() []string {
	names := []string{groupVariable}
	for _, v := range observerVariables() {
		names = append(names, v.name)
	}
	return names
}

func (d *draft) applyObserverVariables(environ []string) error {
	keys := d.keys()
	for _, v := range observerVariables() {
		raw, _ := lookupEnv(environ, v.name)
		raw = strings.TrimSpace(raw)
		if raw == "" {
			continue
		}
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == v.key })
		in := input{raw: v.value(d, raw), fromEnv: true, origin: v.name}
		if err := keys[i].set(in); err != nil {
			return fmt.Errorf("%s, which sets %s: %w", v.name, v.key, err)
		}
	}
	return nil
}

// VariableThatLists names the environment variable that lists a group, or is empty if only the file does.
func (l *Live) VariableThatLists(group Group) string {
	typed, _ := lookupEnv(l.newLoader().environ, groupVariable)
	if strings.TrimSpace(typed) == "" || !sameName(typed, group.Name) {
		return ""
	}
	return groupVariable
}

// addGroupFromVariable lists the group that WHATSAPP_GROUP_NAME names, unless it is listed.
func (s *Settings) addGroupFromVariable(environ []string) error {
	typed, _ := lookupEnv(environ, groupVariable)
	name, err := ParseGroupName(strings.TrimSpace(typed))
	if err != nil {
		return fmt.Errorf("%s: %w", groupVariable, err)
	}
	group := Group{Name: name, Bot: s.Bot}
	if name != "" && !slices.ContainsFunc(s.Groups, group.clashes) {
		s.Groups = append(s.Groups, group)
	}
	return nil
}
