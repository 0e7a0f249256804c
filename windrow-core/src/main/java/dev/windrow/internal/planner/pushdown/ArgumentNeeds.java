package dev.windrow.internal.planner.pushdown;

import dev.windrow.internal.base.RecordShape;
import dev.windrow.internal.expression.Expression;
import dev.windrow.internal.expression.Expressions;
import dev.windrow.internal.expression.FieldPath;
import dev.windrow.internal.expression.ListElements;
import dev.windrow.internal.expression.Operator;
import dev.windrow.internal.lift.Lifted;
import dev.windrow.internal.schema.ColumnNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a function needs of an argument, given what is needed of its result. */
final class ArgumentNeeds {
    private final Functions functions;
    private final int parameter;
    private Need found = Need.PRESENCE;

    private ArgumentNeeds(Functions functions, int parameter) {
        this.functions = functions;
        this.parameter = parameter;
    }

    static Need of(Functions functions, Object function, int parameter, Need result) {
        Lifted lifted = functions.of(function);
        Expression expression = lifted.expression();
        ArgumentNeeds needs = new ArgumentNeeds(functions, parameter);
        if (expression != null) {
            needs.visit(expression, result);
        } else {
            for (FieldPath path : lifted.reads()) {
                needs.add(path.parameter(), Need.of(path));
            }
        }
        return needs.found;
    }

    /** What an expression needs of parameter 0. */
    static Need of(Functions functions, Expression expression) {
        ArgumentNeeds needs = new ArgumentNeeds(functions, 0);
        needs.visit(expression, Need.WHOLE);
        return needs.found;
    }

    /** What a {@code flatMap} needs of its row, given what is needed of each result. */
    static Need of(Functions functions, ListElements elements, Need result) {
        ArgumentNeeds row = new ArgumentNeeds(functions, 0);
        ArgumentNeeds element = new ArgumentNeeds(functions, 1);
        for (ArgumentNeeds needs : List.of(row, element)) {
            needs.visit(elements.test(), Need.WHOLE);
            needs.visit(elements.result(), result);
        }
        row.visit(elements.when(), Need.WHOLE);
        row.visit(elements.list(), element.found.in(FieldPath.ELEMENTS));
        return row.found;
    }

    private void add(int index, Need need) {
        found = index == parameter ? found.and(need) : found;
    }

    /** With no need the value is still computed, so whatever decides if that throws is needed. */
    private void visit(Expression node, @Nullable Need need) {
        List<Expression> operands = node.operands();
        if (node instanceof Expression.Parameter argument) {
            add(argument.index(), need == null ? Need.PRESENCE : need);
        } else if (node instanceof Expression.Field field) {
            visit(field.record(), need == null ? Need.PRESENCE : need.in(field.name()));
        } else if (node instanceof Expression.Construct) {
            List<RecordShape.Component> components = RecordShape.declared(node.type());
            Need whole = !functions.isPlain(node.type()) ? Need.WHOLE : need == null ? Need.PRESENCE : need;
            for (int i = 0; i < components.size(); i++) {
                visit(operands.get(i), whole.field(components.get(i).name()));
            }
        } else if (node instanceof Expression.Checked && Expressions.is(operands.get(0), Operator.CAST)) {
            visit(operands.get(0), null);
            visit(operands.get(1), need);
        } else if (node instanceof Expression.Conditional || node instanceof Expression.Checked) {
            for (int i = 0; i < operands.size(); i++) {
                visit(operands.get(i), i == 0 ? Need.WHOLE : need);
            }
        } else if (Expressions.is(node, Operator.WITH)) {
            visit(operands.get(0), need == null ? Need.PRESENCE : need);
            visit(operands.get(2), need == null ? null : Need.WHOLE);
        } else if (Expressions.is(node, Operator.WITHOUT)) {
            // Once a column is gone, a name like its own may find another.
            String gone = Expressions.changedColumn(node);
            Need rest = need == null ? Need.PRESENCE : need;
            boolean alike =
                    rest.names().stream().anyMatch(name -> ColumnNames.distance(name, gone) < ColumnNames.UNRELATED);
            visit(operands.get(0), alike ? Need.WHOLE : rest.and(Need.WHOLE.in(gone)));
        } else if (Expressions.is(node, Operator.OPTIONAL_OF)) {
            visit(operands.get(0), need);
        } else if (Expressions.is(node, Operator.CAST) || Expressions.is(node, Operator.OPTIONAL_VALUE)) {
            visit(operands.get(0), need == null ? Need.PRESENCE : need);
        } else if (Expressions.is(node, Operator.IS_NULL)
                || Expressions.is(node, Operator.INSTANCE_OF)
                || Expressions.is(node, Operator.OVERRIDES_NOTHING)) {
            visit(operands.get(0), Need.PRESENCE);
        } else if (need == null) {
            visit(Expressions.checked(node, Expressions.TRUE), Need.WHOLE);
        } else {
            for (Expression operand : operands) {
                visit(operand, Need.WHOLE);
            }
        }
    }
}
