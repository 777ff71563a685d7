#pragma once

#include <QString>

#include <functional>
#include <string>
#include <vector>

namespace playbench::editor::ui {

class Document;
class EditorModel;

/// Describes a Qt Quick editor for some content types.
struct VisualEditor {
    /// On its tab, beside "Table".
    QString title;
    /// It is the default view of the first type, and a second view of the others.
    std::vector<std::string> types;
    /// Relative to editor/ui. Its root item takes the model as the property `editor`.
    QString qmlFile;
    /// Called when the editor is first shown. The caller owns the model.
    std::function<EditorModel*(Document&)> makeModel;
};

template <class Model>
EditorModel* newModel(Document& document) {
    return new Model(document);
}

} // namespace playbench::editor::ui
