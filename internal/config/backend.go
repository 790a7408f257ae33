package config

// SwitchBackend changes the back end in the settings file. Between Anthropic and an OpenAI-compatible
// server it first resets what belongs to the old one, so that its key is never sent to the new one.
func SwitchBackend(home Home, from, to Backend) error {
	changesProvider := (from == BackendOpenAI) != (to == BackendOpenAI)
	if changesProvider {
		if err := resetProviderSettings(home); err != nil {
			return err
		}
	}
	return Set(home, "model.backend", string(to))
}

// resetProviderSettings puts the defaults back for the [model] keys that only make sense for one provider.
func resetProviderSettings(home Home) error {
	builtIn := defaultSettings().Model
	values := map[string]string{
		"model.api_key_file": "",
		"model.workspace_id": "",
		"model.url":          "",
		"model.name":         builtIn.Name,
		"model.effort":       "auto",
	}
	for key, value := range values {
		if err := Set(home, key, value); err != nil {
			return err
		}
	}
	return Set(home, "model.context_tokens", builtIn.ContextTokens)
}
