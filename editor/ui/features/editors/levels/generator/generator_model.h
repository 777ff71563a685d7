#pragma once

#include "editor/ui/widgets/quick/editor_model.h"

namespace playbench::editor::ui {

/// A sheet of a generator's floors, its parameters, and how floors vary over many seeds.
class GeneratorModel : public playbench::editor::ui::EditorModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The editor area makes each editor's model.")
    Q_PROPERTY(playbench::editor::ui::RowModel* parameters MEMBER parameters_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* floors MEMBER floors_ CONSTANT)
    Q_PROPERTY(playbench::editor::ui::RowModel* spreads MEMBER spreads_ CONSTANT)
    Q_PROPERTY(int seed MEMBER seed_ NOTIFY refreshed)
    Q_PROPERTY(int firstSeed MEMBER firstSeed_ NOTIFY refreshed)
    Q_PROPERTY(QString summary MEMBER summary_ NOTIFY refreshed)

public:
    explicit GeneratorModel(Document& document);

    Q_INVOKABLE void setParameter(const QString& pointer, double value);
    Q_INVOKABLE void chooseSeed(int seed);
    /// By whole sheets.
    Q_INVOKABLE void turnPage(int pages);
    Q_INVOKABLE void freeze();

protected:
    QString refresh(const content::ContentPtr& all) override;

private:
    void showParameters();

    std::string id_;
    RowModel* parameters_;
    RowModel* floors_;
    RowModel* spreads_;
    int seed_ = 1;
    int firstSeed_ = 1;
    QString summary_;
};

} // namespace playbench::editor::ui
