# usage: bash loop.sh CASES GENERATOR SOLUTION BRUTE, where each program is a few plain words.
for ((i = 1; i <= $1; i++)); do
	$2 $i >in || exit
	$3 <in >out || exit
	$4 <in >ans || exit
	diff out ans || exit
done
