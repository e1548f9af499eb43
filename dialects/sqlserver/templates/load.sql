{## stage ##}
{% with_first %}
select *
into {{ stage }}
from (
{{ query }}
) as model{% endwith_first %}{% use "hints" %};

{## live_columns ##}
{% if load.Schema.Policy == "ignore" %}{% set listed = target %}{% else %}{% set listed = stage %}{% endif %}
{% capture by_name %}
{% for statement in computed %}
set @statement = {{ statement }} + N';';
exec sp_executesql @statement{% if build.Snapshot %}, N'@now datetime2(6)', @now{% endif %};
{% endfor %}
{% endcapture %}
{% role upkeep %}
declare @columns nvarchar(max), @values nvarchar(max), @assignments nvarchar(max), @copied nvarchar(max), @comparisons nvarchar(max), @statement nvarchar(max);

{% role upkeep %}
exec {{ target.Schema }}.drydock_v2_lists {{ listed.String|literal:d }}, {{ never_update|quote:d|literal:d }}, {{ comparison|default:"N''" }},
    @columns output, @values output, @assignments output, @copied output, @comparisons output;

{% if expected %}
-- Load the columns that the table has. Usually those are the query's.
if @columns = {{ stored_names()|quote:d|literal:d }}
begin
    {{ plain }}
end
else begin
    {% compound %}{{ by_name }}{% endcompound %}
end;
{% else %}
-- The query's columns were unknown when this was compiled, so they are bound by name now.
{{ by_name }}
{% endif %}

{## sync_columns ##}
{% role guard %}
-- {% if change.Policy == "ignore" %}Make{% else %}Apply on_schema_change, and make{% endif %} sure that the table's columns can hold the new values.
exec {{ target.Schema }}.drydock_v2_fit {{ target.String|literal:d }}, {{ stage.String|literal:d }}, '{{ change.Policy }}';

{## merge.insert ##}
insert ({{ columns.Row() }})
values ({{ columns.ValueRow() }})

{## alter_columns ##}
{# The catalog may be stale, so sync_columns decides. #}

{## check_columns ##}
{% use "count_columns" %}
