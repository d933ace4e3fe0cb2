title: a shopping list
