#pragma once

#include "editor/ui/features/importing/tables/table_choices.h"

#include <QWidget>

class QFormLayout;

namespace playbench::editor::ui {

struct TablesPreview;

/// The controls for what holds for all tables of a file.
class FileSettings : public QWidget {
    Q_OBJECT

public:
    /// It edits the choices, which must outlive it.
    explicit FileSettings(TableChoices& choices);

    /// Shows the choices, in those controls that mean something for the file.
    void showFor(const std::string& fileName, const TablesPreview& preview);

Q_SIGNALS:
    /// `needsReading` tells whether the file's bytes have to be read again.
    void edited(bool needsReading);

private:
    QWidget* addChoice(const QString& id, const QString& title, std::string Mapping::* setting,
                       const QList<std::pair<QString, QString>>& options);
    QWidget* addSwitch(const QString& id, const QString& text, bool Mapping::* setting);

    TableChoices& choices_;
    QFormLayout* form_;
    /// Each brings one control up to the choices.
    std::vector<std::function<void()>> refreshers_;
    QWidget* encoding_;
    QWidget* delimiter_;
    /// Translations have no use for these.
    QWidgetList ofRecords_;
};

} // namespace playbench::editor::ui
