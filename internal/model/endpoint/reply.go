package endpoint

import "beckon/internal/model"

// CheckAnswer returns nil if a text can be used as an answer. For a refusal or an empty text it returns the fault.
func CheckAnswer(text string, stop model.Stop) error {
	switch {
	case stop == model.StopRefused:
		return Refusal()
	case text != "":
		return nil
	case stop == model.StopCut:
		return model.OnlyThinking()
	case stop == model.StopTool:
		return UnknownTool()
	}
	return Empty()
}
