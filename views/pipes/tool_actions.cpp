#include "views/pipes/tool_actions.h"

#include "views/panels/parts.h"

namespace sonde {

QString hint_for(PipeTool tool) {
    const std::array hints{QString(), PipeEditor::tr("Click the top of the pipe. Shift places it without snapping."),
                           PipeEditor::tr("Click each further point. Escape ends."),
                           PipeEditor::tr("Click the pipe to join to this one."),
                           PipeEditor::tr("Click an apex, or drag from it down a limb. Escape ends.")};
    return hints.at(std::to_underlying(tool));
}

QList<QAction*> make_tool_actions(SurveyState& state, PipeEditor& editor) {
    enum Needs : std::uint8_t { survey, pipe_in_volume };
    QList<QAction*> actions;
    const auto add = [&](const char* name, const QString& text, const QKeySequence& key, Needs needs) {
        QAction* action = tool_action(name, text, key, &editor);
        const auto refresh = [=, &state] {
            action->setEnabled(state.survey() && (needs == survey || (state.document().selected() != nullptr &&
                                                                      state.survey()->calibration().is_volume())));
        };
        QObject::connect(&state, &SurveyState::survey_changed, action, refresh);
        QObject::connect(&state.document(), &Document::changed, action, refresh);
        QObject::connect(&state.document(), &Document::selection_changed, action, refresh);
        refresh();
        return actions.emplace_back(action);
    };
    const auto add_tool = [&](const char* name, const QString& text, const QKeySequence& key, Needs needs,
                              PipeTool tool) {
        QAction* action = add(name, text, key, needs);
        action->setCheckable(true);
        action->setChecked(editor.tool() == tool);
        QObject::connect(action, &QAction::triggered, &editor, [&editor, tool] { editor.set_tool(tool); });
        QObject::connect(&editor, &PipeEditor::changed, action,
                         [=, &editor] { action->setChecked(editor.tool() == tool); });
    };
    const auto add_command = [&](const char* name, const QString& text, const QKeySequence& key,
                                 void (PipeEditor::*run)()) {
        QObject::connect(add(name, text, key, pipe_in_volume), &QAction::triggered, &editor, run);
    };

    add_tool("select", PipeEditor::tr("Select"), Qt::Key_Escape, survey, PipeTool::select);
    add_tool("draw", PipeEditor::tr("Draw"), Qt::Key_D, survey, PipeTool::draw);
    add_tool("extend", PipeEditor::tr("Extend"), Qt::Key_E, pipe_in_volume, PipeTool::extend);
    add_tool("join", PipeEditor::tr("Join"), Qt::Key_J, pipe_in_volume, PipeTool::join);
    add_command("split", PipeEditor::tr("Split"), Qt::Key_S, &PipeEditor::split_at_cursor);
    add_command("add_point", PipeEditor::tr("Add Point"), Qt::Key_I, &PipeEditor::add_point_at_cursor);
    add_command("delete_point", PipeEditor::tr("Delete Point"), Qt::Key_Delete, &PipeEditor::delete_point_near_cursor);
    add_tool("hyperbola", PipeEditor::tr("Fit Hyperbola"), Qt::Key_H, survey, PipeTool::hyperbola);
    QObject::connect(actions.emplace_back(snap_action(&editor)), &QAction::toggled, &editor, &PipeEditor::set_snapping);
    return actions;
}

}  // namespace sonde
