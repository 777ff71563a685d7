#pragma once

#include "editor/ui/base/look/theme.h"

#include <QObject>
#include <QtQml/qqmlregistration.h>

namespace playbench::editor::ui {

/// The theme and the tooltips of the window, for QML.
class Look : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(QColor surface MEMBER surface_ NOTIFY changed)
    Q_PROPERTY(QColor stripe MEMBER stripe_ NOTIFY changed)
    Q_PROPERTY(QColor field MEMBER field_ NOTIFY changed)
    Q_PROPERTY(QColor hover MEMBER hover_ NOTIFY changed)
    Q_PROPERTY(QColor border MEMBER border_ NOTIFY changed)
    Q_PROPERTY(QColor text MEMBER text_ NOTIFY changed)
    Q_PROPERTY(QColor muted MEMBER muted_ NOTIFY changed)
    Q_PROPERTY(QColor accent MEMBER accent_ NOTIFY changed)
    Q_PROPERTY(QColor selection MEMBER selection_ NOTIFY changed)
    Q_PROPERTY(QColor error MEMBER error_ NOTIFY changed)
    Q_PROPERTY(QColor warning MEMBER warning_ NOTIFY changed)
    Q_PROPERTY(QColor good MEMBER good_ NOTIFY changed)

public:
    explicit Look(QObject* parent = nullptr);

    void followTheme();

    /// At the pointer, as plain text. Empty text hides it.
    Q_INVOKABLE void showTip(const QString& text) const;

Q_SIGNALS:
    void changed();

private:
    QColor surface_;
    QColor stripe_;
    QColor field_;
    QColor hover_;
    QColor border_;
    QColor text_;
    QColor muted_;
    QColor accent_;
    QColor selection_;
    QColor error_;
    QColor warning_;
    QColor good_;
};

} // namespace playbench::editor::ui
