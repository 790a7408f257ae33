package config

// SwitchBackend changes the back end in the settings file. Between Anthropic and an OpenAI-compatible
// server it first resets what belongs to the old one, so that its key is never sent to the new one.
func SwitchBackend(home Home, from, to Backend) error {
	if (from == BackendOpenAI) != (to == BackendOpenAI) {
		fresh := PresetAssistant.settings().Model
		reset := map[string]string{
			"model.api_key_file": "",
			"model.workspace_id": "",
			"model.url":          "",
			"model.name":         fresh.Name,
			"model.effort":       "auto",
		}
		for key, value := range reset {
			if err := Set(home, key, value); err != nil {
				return err
			}
		}
		if err := Set(home, "model.context_tokens", fresh.ContextTokens); err != nil {
			return err
		}
	}
	return Set(home, "model.backend", string(to))
}
