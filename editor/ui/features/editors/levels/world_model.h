#pragma once

#include "editor/ui/widgets/level_drawing/tile_images.h"
#include "editor/ui/widgets/quick/row_model.h"

namespace playbench::editor::ui {

/// All levels as cards on a grid, and their exits as arrows. Positions are in cards.
class WorldModel : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The level editor makes its own world view.")
    Q_PROPERTY(playbench::editor::ui::RowModel* cards MEMBER cards_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* links MEMBER links_ CONSTANT)
    Q_PROPERTY(QSize size MEMBER size_ NOTIFY changed)
    Q_PROPERTY(QString summary MEMBER summary_ NOTIFY changed)

public:
    WorldModel(QObject* parent, Document& document);

    void refresh(const RecordKey& chosen);

    /// Selects the level, or the exit at `pointer` in it.
    Q_INVOKABLE void select(const QString& level, const QString& pointer);

Q_SIGNALS:
    void changed();

private:
    Document& document_;
    RowModel* cards_;
    RowModel* links_;
    QSize size_;
    QString summary_;
};

} // namespace playbench::editor::ui
