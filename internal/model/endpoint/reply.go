package endpoint

import "beckon/internal/model"

// CheckAnswer gives the fault of a text that can't be an answer, given how it stopped, or nil.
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
