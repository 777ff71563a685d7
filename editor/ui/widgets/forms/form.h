#pragma once

#include "editor/ui/widgets/forms/form_outline.h"

#include <QScrollArea>

class QVBoxLayout;

namespace playbench::editor::ui {

class FormRow;

/// The fields of a record or of one of its entries, generated from the schema.
class Form : public QScrollArea {
    Q_OBJECT

public:
    explicit Form(Document& document);

    void setRoot(const Location& root);
    /// Unfolds and scrolls to the field, or the nearest line around it.
    void showField(const std::string& pointer, bool takeFocus);

private:
    void sync();
    /// Brings the layout and the tab order into the order of the rows.
    void placeRows();
    FormRow* makeRow(const FormLine& line);

    Document& document_;
    Location root_;
    std::vector<Location> selectedRows_;
    /// By content type.
    std::map<std::string, Folds> folds_;
    QVBoxLayout* layout_;
    std::vector<FormRow*> rows_;
    /// The focus still moves while QWidget's destructor runs, when the members are gone.
    QObject whileWhole_;
};

} // namespace playbench::editor::ui
