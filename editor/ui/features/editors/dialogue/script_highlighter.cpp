#include "editor/ui/features/editors/dialogue/script_highlighter.h"

#include "editor/ui/base/look/theme.h"
#include "runtime/script/vocabulary.h"

namespace playbench::editor::ui {

void ScriptHighlighter::highlightBlock(const QString& text) {
    static const QRegularExpression word(R"((\d[\d.]*)|(\w+)(?::\s*([\w.-]*))?)");
    for (qsizetype from = 0; from < text.size();) {
        const QRegularExpressionMatch match = word.match(text, from);
        if (!match.hasMatch()) {
            return;
        }
        const auto paint = [&](int group, const QColor& color) {
            setFormat(match.capturedStart(group), match.capturedLength(group), color);
        };
        const std::string name = match.captured(2).toStdString();
        from = match.capturedEnd(name.empty() ? 1 : 2);
        paint(1, theme().warning);
        if (name == "and" || name == "or" || name == "not") {
            paint(2, theme().warning);
        }
        for (const auto* words : {&script::verbs(), &script::questions(), &script::variables()}) {
            const int index = script::findDeclaration(*words, name);
            if (index >= 0) {
                paint(2, theme().accent);
            }
            if (index >= 0 && (*words)[index].argument < script::Argument::Formula &&
                match.capturedLength(3) > 0) {
                paint(3, theme().good);
                from = match.capturedEnd();
            }
        }
    }
}

} // namespace playbench::editor::ui
