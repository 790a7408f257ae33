package config

import (
	"fmt"
	"net"
	"slices"
	"strings"
)

const groupVariable = "WHATSAPP_GROUP_NAME"

// applyObserverVariables reads the WHATSAPP_ variables. None of them touches a mode or the reply command.
func (d *draft) applyObserverVariables(environ []string) error {
	same := func(raw string) string { return raw }
	seconds := func(raw string) string { return raw + "s" }
	port := func(raw string) string {
		host, _, _ := net.SplitHostPort(d.Phone.Listen) // It was checked when it was set.
		return net.JoinHostPort(host, raw)
	}
	keys := d.keys()
	for _, v := range []struct {
		name, key string
		value     func(string) string
	}{
		{"WHATSAPP_AGENT_ENABLED", "phone.enabled", same},
		{"WHATSAPP_AGENT_PORT", "phone.listen", port},
		{"WHATSAPP_ALLOWED_IPS", "phone.allow", same},
		{"WHATSAPP_TRIGGER_SENDER", "bot.callers", same},
		{"WHATSAPP_MAX_RESPONSES_PER_DAY", "bot.daily_cap", same},
		{"WHATSAPP_RESPONSE_COOLDOWN_S", "bot.group_cooldown", seconds},
		{"WHATSAPP_CHECKPOINT_INTERVAL_S", "bot.summary_checkpoint", seconds},
	} {
		raw, _ := lookupEnv(environ, v.name)
		if raw = strings.TrimSpace(raw); raw == "" {
			continue
		}
		set := keys[slices.IndexFunc(keys, func(k key) bool { return k.name == v.key })].set
		if err := set(input{raw: v.value(raw), fromEnv: true, origin: v.name}); err != nil {
			return fmt.Errorf("%s, which sets %s: %w", v.name, v.key, err)
		}
	}
	return nil
}

// listFromVariable lists the group that WHATSAPP_GROUP_NAME names, unless it is listed.
func (s *Settings) listFromVariable(environ []string) error {
	typed, _ := lookupEnv(environ, groupVariable)
	name, err := ParseGroupName(strings.TrimSpace(typed))
	if err != nil {
		return fmt.Errorf("%s: %w", groupVariable, err)
	}
	if group := (Group{Name: name, Bot: s.Bot}); name != "" && !slices.ContainsFunc(s.Groups, group.clashes) {
		s.Groups = append(s.Groups, group)
	}
	return nil
}
