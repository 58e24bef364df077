#pragma once

#include <QAction>

#include "views/pipes/pipe_editor.h"

namespace sonde {

// The editor's tools and commands, each with its key, enabled while it has something to work on.
[[nodiscard]] QList<QAction*> make_tool_actions(SurveyState& state, PipeEditor& editor);

// What to do next with the tool in hand.
[[nodiscard]] QString hint_for(PipeTool tool);

}  // namespace sonde
